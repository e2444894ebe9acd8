sources += files(
  'broken_links.cpp',
  'carried.cpp',
  'cascade.cpp',
  'copy_group.cpp',
  'cycles.cpp',
  'link_index.cpp',
  'link_index_log.cpp',
  'link_values.cpp',
  'links.cpp',
  'lookups.cpp',
  'rewrite_ids.cpp',
)
