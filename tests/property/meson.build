sources = files(
  'churn_test.cpp',
  'clock_model_test.cpp',
  'content_model_test.cpp',
  'large_values_test.cpp',
  'levels_model_test.cpp',
  'link_model_test.cpp',
  'same_game_test.cpp',
  'schema_model_test.cpp',
  'timeline_model_test.cpp',
  'world_model_test.cpp',
)
