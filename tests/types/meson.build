sources = files('text_test.cpp')
