sources += files(
  'balance.cpp',
  'export.cpp',
  'outcomes.cpp',
  'statistics.cpp',
  'tables.cpp',
  'tally.cpp',
)
