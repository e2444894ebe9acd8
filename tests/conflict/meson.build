sources = files(
  'claim_test.cpp',
  'model_test.cpp',
  'resolve_test.cpp',
)
