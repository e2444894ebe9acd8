sources = files(
  'choice.cpp',
  'disk.cpp',
  'error.cpp',
  'input.cpp',
  'json.cpp',
  'json_parse.cpp',
  'lines.cpp',
  'log.cpp',
  'mix.cpp',
  'pool.cpp',
  'text.cpp',
  'type.cpp',
  'value.cpp',
  'variable.cpp',
)
sources += files(host_machine.system() == 'windows' ? 'system_windows.cpp' : 'system_posix.cpp')
