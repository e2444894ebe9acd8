sources = files(
  'claim_test.cpp',
  'model_test.cpp',
  'orders_model_test.cpp',
  'orders_test.cpp',
  'resolve_test.cpp',
  'steps_model_test.cpp',
  'steps_test.cpp',
)
