sources = files(
  'bucket_array.cpp',
  'cause.cpp',
  'cells.cpp',
  'change_log.cpp',
  'chunked_log.cpp',
  'column.cpp',
  'column_history.cpp',
  'due_queue.cpp',
  'grid.cpp',
  'history_index.cpp',
  'level_index.cpp',
  'page.cpp',
  'prune.cpp',
  'value_index.cpp',
)
subdir('codec')
subdir('packed')
