sources += files(
  'boost_class.cpp',
  'interning.cpp',
  'same_type.cpp',
  'type.cpp',
  'type_text.cpp',
  'value.cpp',
  'variable.cpp',
)
sources += files(host_machine.system() == 'windows' ? 'pin_module_windows.cpp' : 'pin_module_posix.cpp')
