sources = files(
  'changed_commands_test.cpp',
  'input_test.cpp',
  'observers_test.cpp',
  'replay_test.cpp',
  'timeline_test.cpp',
)
