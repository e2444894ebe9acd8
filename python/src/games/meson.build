sources += files(
  'balance_report.cpp',
  'game.cpp',
  'playtest.cpp',
  'replay.cpp',
)
