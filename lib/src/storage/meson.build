sources = files(
  'cells.cpp',
  'column.cpp',
  'grid.cpp',
  'index.cpp',
  'log.cpp',
  'prune.cpp',
  'tape.cpp',
  'trie.cpp',
)
subdir('codec')
