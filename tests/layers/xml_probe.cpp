// Compiled with the include path of xml/, so the build fails if that folder sees more, or less, than it should.

#if !__has_include("base/text.hpp") || !__has_include("io/encoding.hpp") || !__has_include(<navcheck/document.hpp>)
#error "a part must see the public and internal headers of all that it uses"
#endif
#if __has_include("validate/analysis.hpp") || __has_include(<navcheck/validate.hpp>)
#error "a part must not see the parts that it does not use"
#endif
#if __has_include("io/src/source.cpp") || __has_include("src/source.cpp") || __has_include("source.cpp")
#error "a part must not see another's src/"
#endif
