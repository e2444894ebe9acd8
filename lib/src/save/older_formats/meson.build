sources += files('format_1.cpp')
