# Every C++ example in the docs is one of these programs, which exits 0 only if what it shows holds.
foreach name : [
  'bodies',
  'claims',
  'content',
  'counterspell',
  'first',
  'effects',
  'entities',
  'inventory',
  'playtests',
  'replays',
  'json',
  'levels',
  'resolve',
  'search',
  'systems',
  'tools',
]
  test(
    'example-' + name,
    executable(
      'example-' + name,
      name + '.cpp',
      dependencies: [yore_dep, dependency('threads')],
      override_options: ['optimization=0'],
    ),
    suite: 'docs',
  )
endforeach

test(
  'example-saving',
  executable(
    'example-saving',
    'saving.cpp',
    dependencies: [yore_dep, dependency('boost', modules: 'serialization', include_type: 'system')],
    override_options: ['optimization=0'],
  ),
  suite: 'docs',
)

sokoban = executable('example-sokoban', 'sokoban.cpp', dependencies: yore_dep)
test('example-sokoban', sokoban, args: files('sokoban.txt'), suite: 'docs')

subdir('diplomacy')
diplomacy = executable(
  'example-diplomacy',
  diplomacy_sources,
  dependencies: [yore_dep, json_dep],
  override_options: ['optimization=0'],
)
if not meson.is_cross_build()
  diplomacy_test = ['-B', files('../../tests/conflict/diplomacy_test.py'), diplomacy]
  test('example-diplomacy', python, args: [diplomacy_test, meson.current_source_dir() / 'diplomacy/isles'], suite: 'docs')
  test(
    'example-diplomacy',
    python,
    args: [diplomacy_test, meson.project_source_root() / '../shared/cases/diplomacy', '--outside-data'],
    suite: 'outside-data',
  )
endif

if is_variable('yore_cli') and host_machine.system() != 'windows'
  test(
    'transcripts',
    python,
    args: ['-B', files('../../tests/project/transcripts_test.py'), meson.project_source_root(), yore_cli, sokoban],
    suite: 'docs',
    timeout: 120,
  )
endif

foreach name : ['first_resolver', 'harness']
  test(
    'example-' + name,
    executable(
      'example-' + name,
      name + '.cpp',
      link_with: test_main,
      dependencies: [yore_dep, catch2_dep],
      override_options: ['optimization=0'],
    ),
    suite: 'docs',
  )
endforeach
