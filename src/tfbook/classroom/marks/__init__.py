"""Each student's result, kept between runs and in nbgrader's gradebook."""
