sources = files(
  'choice.cpp',
  'error.cpp',
  'input.cpp',
  'json.cpp',
  'json_parse.cpp',
  'lines.cpp',
  'log.cpp',
  'mix.cpp',
  'text.cpp',
  'type.cpp',
  'value.cpp',
  'variable.cpp',
)
