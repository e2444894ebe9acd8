sources = files(
  'timeline_model_test.cpp',
  'world_model_test.cpp',
)
