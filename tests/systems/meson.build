sources = files(
  'bodies_test.cpp',
  'clock_test.cpp',
  'dice_test.cpp',
  'levels_test.cpp',
  'merge_test.cpp',
  'movement_test.cpp',
  'schedule_test.cpp',
  'schema_test.cpp',
)
