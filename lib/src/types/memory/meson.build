sources += files(
  'block_cache.cpp',
  'pool.cpp',
  'spin_lock.cpp',
)
