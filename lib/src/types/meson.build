sources = files('error.cpp', 'log.cpp', 'mix.cpp', 'text.cpp')
