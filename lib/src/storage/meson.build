sources = files(
  'carried.cpp',
  'cells.cpp',
  'column.cpp',
  'decode.cpp',
  'encode.cpp',
  'grid.cpp',
  'index.cpp',
  'log.cpp',
  'prune.cpp',
  'show.cpp',
  'tape.cpp',
  'trie.cpp',
)
