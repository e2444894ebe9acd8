sources = files('golden_test.cpp')
