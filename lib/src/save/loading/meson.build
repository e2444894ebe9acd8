sources += files(
  'combine_columns.cpp',
  'hash_offsets.cpp',
  'link_repair.cpp',
  'loading.cpp',
  'migration.cpp',
  'migrator.cpp',
  'timeline_state.cpp',
  'type_edits.cpp',
)
