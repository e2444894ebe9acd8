sources = files(
  'autosaver.cpp',
  'observers.cpp',
  'replay.cpp',
  'replay_check.cpp',
  'replay_commands.cpp',
  'replay_game.cpp',
  'timeline.cpp',
  'timeline_game.cpp',
)
