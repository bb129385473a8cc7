// Well-known networks to start from.

/** @param {number} filters */
const conv = (filters) => ({ op: "conv", filters, padding: "SAME", activation: "relu" });

/** @type {Record<string, {input_shape: number[], layers: object[]}>} */
export const PRESETS = {
  lenet: {
    input_shape: [32, 32, 1],
    layers: [
      { op: "conv", filters: 6, kernel: 5, activation: "tanh" },
      { op: "avg_pool" },
      { op: "conv", filters: 16, kernel: 5, activation: "tanh" },
      { op: "avg_pool" },
      { op: "flatten" },
      { op: "dense", units: 120, activation: "tanh" },
      { op: "dense", units: 84, activation: "tanh" },
      { op: "dense", units: 10 },
    ],
  },
  residual: {
    input_shape: [56, 56, 64],
    layers: [
      { op: "conv", filters: 64, padding: "SAME" },
      { op: "batch_norm" },
      { op: "relu" },
      { op: "conv", filters: 64, padding: "SAME" },
      { op: "batch_norm" },
      { op: "add", skip: 0 },
      { op: "relu" },
    ],
  },
  unet: {
    input_shape: [128, 128, 3],
    layers: [
      ...[conv(16), conv(16), { op: "max_pool" }],
      ...[conv(32), conv(32), { op: "max_pool" }],
      ...[conv(64), conv(64)],
      ...[{ op: "upsample" }, { op: "concat", skip: 5 }, conv(32), conv(32)],
      ...[{ op: "upsample" }, { op: "concat", skip: 2 }, conv(16), conv(16)],
      { op: "conv", filters: 1, kernel: 1, activation: "sigmoid" },
    ],
  },
};
