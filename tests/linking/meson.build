sources = files('linking_test.cpp')
deps += declare_dependency(compile_args: cpp.get_supported_arguments('-fvisibility=hidden'))
