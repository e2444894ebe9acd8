sources = files(
  'batch_test.cpp',
  'changed_types_test.cpp',
  'container_test.cpp',
  'evolution_test.cpp',
  'hostile_test.cpp',
  'json_test.cpp',
  'links_test.cpp',
  'migration_test.cpp',
  'save_test.cpp',
  'shapes_test.cpp',
  'store_test.cpp',
  'values_test.cpp',
)
