subdir('bench')
subdir('fuzz')

catch2_dep = dependency('catch2', 'Catch2', required: wanted['tests'], include_type: 'system')
if not catch2_dep.found()
  subdir_done()
endif
serialization_dep = dependency('boost', modules: 'serialization', required: wanted['tests'], include_type: 'system')

test_headers = include_directories('.')
test_tools = [catch2_dep, fmt_dep, json_dep, spdlog_dep]
# Boost 1.74 does not know that libc++ has dropped std::unary_function.
test_tools += declare_dependency(compile_args: '-DBOOST_NO_CXX98_FUNCTION_BASE=')
if host_machine.system() == 'emscripten'
  # Node's own files, as much memory as a test needs, and a native program's stack.
  test_tools += declare_dependency(
    link_args: ['-lembind', '-sNODERAWFS', '-sEXIT_RUNTIME', '-sALLOW_MEMORY_GROWTH', '-sSTACK_SIZE=8MB'],
  )
endif
test_deps = [yore_dep, test_tools]

# A shared yore hides what the private headers declare, so these suites link the layers that it is made of.
private_suites = ['types', 'storage', 'world', 'save', 'timeline', 'property', 'faults', 'golden', 'boost', 'exchange']
layers_dep = only_static ? yore_dep : declare_dependency(
  link_with: layers,
  include_directories: public_headers,
  compile_args: '-DYORE_STATIC',
  dependencies: [boost_dep, threads_dep, private_deps],
)
private_test_deps = [layers_dep, test_tools, declare_dependency(include_directories: private_headers)]

test_main = static_library(
  'test-main',
  'support/main.cpp',
  dependencies: catch2_dep,
  override_options: ['optimization=0', 'b_sanitize=none'],
)
test_env = {'YORE_SOURCE': meson.project_source_root()}
# A program's tests that read ../shared are a second run under the same name, which is skipped without that folder.
outside_data = {'suite': 'outside-data', 'args': '[outside-data]', 'env': test_env, 'timeout': 900}

# Each suite's folder sets `sources`, and may add to `deps`.
foreach suite : [
  'types', 'storage', 'world', 'conflict', 'systems', 'save', 'content', 'timeline', 'harness', 'tools', 'property',
  'faults', 'golden', 'boost', 'exchange', 'linking',
]
  deps = suite in private_suites ? private_test_deps : test_deps
  subdir(suite)
  if sources.length() == 0
    continue
  endif
  program = executable(
    suite + '-test',
    sources,
    include_directories: test_headers,
    link_with: test_main,
    dependencies: deps,
    override_options: ['optimization=' + (get_option('optimization') == '0' ? '0' : '1')],
  )
  test(suite, program, env: test_env, timeout: 900)
  if suite in ['content', 'harness']
    test(suite, program, kwargs: outside_data)
  endif
endforeach

subdir('cli')
subdir('inspector')
subdir('demo')
subdir('project')
