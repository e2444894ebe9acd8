sources += files(
  'calls.cpp',
  'errors.cpp',
  'warnings.cpp',
)
