sources += files(
  'combine_columns.cpp',
  'hash_offsets.cpp',
  'line.cpp',
  'loading.cpp',
  'migration.cpp',
  'migrator.cpp',
  'type_edits.cpp',
)
