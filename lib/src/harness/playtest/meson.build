sources += files(
  'blame.cpp',
  'commands.cpp',
  'member_order.cpp',
  'playtest.cpp',
  'repeats.cpp',
  'runner.cpp',
  'shorten.cpp',
)
