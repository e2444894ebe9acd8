sources += files(
  'claim.cpp',
  'compaction.cpp',
  'file_store.cpp',
  'files.cpp',
  'journal.cpp',
  'journal_replace.cpp',
  'memory_store.cpp',
  'temporary_file.cpp',
)
