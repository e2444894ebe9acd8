benchmark_dep = dependency('benchmark', required: wanted['bench'], include_type: 'system')
if not benchmark_dep.found()
  subdir_done()
endif
