sources = files('exchange_test.cpp')
