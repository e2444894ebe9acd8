sources = files(
  'replay_test.cpp',
  'timeline_test.cpp',
)
