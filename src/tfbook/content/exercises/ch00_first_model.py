"""Questions of the opening page, Your first model. It has no exercises."""

from tfbook.exercises.question import Question

a_batch_of_grey_pictures = Question(
    "shape",
    """
    picture = tf.zeros([28, 28, 1])
    y = tf.stack([picture, picture, picture])
    """,
    "The three pictures lie along a new first axis. Each keeps its own shape after that.",
    misses={
        "28 28 3": "That is one colour picture. Here the pictures get an axis of their own, first.",
        "84 28 1": "That is one tall picture. `tf.stack` keeps the three apart, on a new axis.",
        "3 28 28": "Nearly. Each picture's last axis stays, although its length is only 1.",
    },
)

scores_for_a_batch = Question(
    "shape",
    """
    pictures = tf.zeros([32, 28, 28, 1])
    rows = tf.keras.layers.Flatten()(pictures)
    y = tf.keras.layers.Dense(10)(rows)
    """,
    "Each of the 32 pictures gets a row of 10 scores. These layers never mix two pictures.",
    misses={
        "10": "Those are the scores of one picture. How many pictures went in?",
        "32 784": "That is the shape of `rows`. `Dense(10)` then makes 10 numbers of each row.",
    },
)

the_highest_score_wins = Question(
    "value",
    """
    scores = tf.constant([[0.5, 4.0, -1.0],
                          [2.0, 1.0, 3.0]])
    y = tf.argmax(scores, axis=1)
    """,
    "In the first row the highest score is at position 1, and in the second at position 2.",
    misses={
        "4 3": "Those are the highest scores. `argmax` gives their positions.",
        "2 3": "Positions are counted from 0.",
    },
)
