sources = files(
  'clock.cpp',
  'event.cpp',
  'schedule.cpp',
)
