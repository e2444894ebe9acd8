sources = files(
  'archive_test.cpp',
  'boost_class_test.cpp',
  'enum_test.cpp',
  'json_test.cpp',
  'lines_test.cpp',
  'namesakes_test.cpp',
  'standard_test.cpp',
  'text_test.cpp',
  'unordered_test.cpp',
)
if host_machine.system() != 'windows' and get_option('default_library') != 'static'
  subdir('plugins')
endif
