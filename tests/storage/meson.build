sources = files(
  'byte_patch_test.cpp',
  'cells_test.cpp',
  'chunked_log_test.cpp',
  'grid_test.cpp',
  'value_index_test.cpp',
)
