sources = files(
  'any_cursor_test.cpp',
  'any_event_test.cpp',
  'any_link_test.cpp',
  'any_schema_test.cpp',
  'any_type_test.cpp',
  'any_var_test.cpp',
  'changes_test.cpp',
  'io_test.cpp',
  'save_file_test.cpp',
  'save_follower_test.cpp',
  'transaction_test.cpp',
  'values_test.cpp',
)
