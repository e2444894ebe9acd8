if not get_option('fuzz')
  subdir_done()
endif

fuzzed_layers = []
foreach layer : layers
  if layer.name() in ['types', 'storage', 'world', 'save']
    fuzzed_layers += layer
  endif
endforeach

foreach target : ['payload', 'json']
  fuzzer = executable(
    target + '-fuzz',
    target + '_fuzz.cpp',
    include_directories: [public_headers, private_headers, include_directories('..')],
    link_args: '-fsanitize=fuzzer',
    link_with: fuzzed_layers,
    dependencies: [boost_dep, threads_dep, private_deps],
  )
  test(
    target + '-fuzz',
    find_program('run'),
    args: [fuzzer, '-seed=1', '-runs=2000'],
    suite: 'fuzz',
    timeout: 900,
  )
endforeach
