sources = files(
  'autosaver.cpp',
  'divergences.cpp',
  'embedded_save.cpp',
  'input.cpp',
  'observers.cpp',
  'replay.cpp',
  'replay_check.cpp',
  'replay_commands.cpp',
  'replay_file.cpp',
  'replay_game.cpp',
  'timeline.cpp',
  'timeline_game.cpp',
)
