sources = files(
  'autosaver.cpp',
  'replay.cpp',
  'replay_check.cpp',
  'replay_game.cpp',
  'timeline.cpp',
)
