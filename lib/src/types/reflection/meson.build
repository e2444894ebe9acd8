sources += files(
  'type.cpp',
  'value.cpp',
  'variable.cpp',
)
