sources += files(
  'choice.cpp',
  'input.cpp',
  'lines.cpp',
  'text.cpp',
)
