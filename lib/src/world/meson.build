sources = files(
  'diff.cpp',
  'draft.cpp',
  'ent.cpp',
  'hash.cpp',
  'history.cpp',
  'keep.cpp',
  'rewind.cpp',
  'rng.cpp',
  'schema.cpp',
  'state.cpp',
  'view.cpp',
  'world.cpp',
)
