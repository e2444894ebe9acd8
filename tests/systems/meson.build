sources = files(
  'dice_test.cpp',
  'merge_test.cpp',
  'movement_test.cpp',
  'schedule_test.cpp',
  'schema_test.cpp',
)
