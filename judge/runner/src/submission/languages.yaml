# Every language that the judge builds and runs. docs/languages.md explains the keys.

c:
  name: C
  extensions: [c]
  support: [h, hpp, inc, cpp, cc, cxx]
  layout: linked
  comments: &c_comments '//[^\n]*|/\*(?s:.*?)(?:\*/|$)|"(?:\\.|[^"\\\n])*"?|''(?:\\.|[^''\\\n])'''
  entry: &c_entry '\bmain\s*\('
  imports: &c_imports '#\s*include\s*"([^"\n]+)"'
  looks_like: '(?s)#\s*include\s*<.*\bmain\s*\('
  defines: &c_defines '\b{name}\s*\([^(){};]*\)[\w\s,.]*\{|\b(?:class|struct)\s+{name}\b[^(){};]*\{'
  reads_input: &c_input '\b(?:cin|scanf|scanf_s|getchar|gets|stdin|read)\b'
  tool: gcc
  install: apt install gcc
  locate: &locate_gcc |
    # A wrapper such as ccache reports the real compiler with -v.
    real=$("$1" -v 2>&1 | sed -n 's/^COLLECT_GCC=//p')
    tool=$(command -v "${real:-$1}") && echo "tool=$tool"
    echo "version=$("$tool" --version | head -n 1)"
    has() { [ -f "$("$tool" -print-file-name="$1")" ]; }
    # Before glibc 2.34, threads crash in a static program unless all of libpthread is linked.
    if has libc.a && has libm.a && { [ "${1##*/}" = gcc ] || has libstdc++.a; }; then
      printf 'link=%s\n' -static -Wl,--whole-archive,-lpthread,--no-whole-archive
    fi
    if "$tool" -fuse-ld=gold -Wl,--version 2>&1 | grep -q 'GNU gold'; then echo link=-fuse-ld=gold; fi
    # The linker then reports whether calls to these functions survived the preprocessor.
    echo trace=-Wl,--trace-symbol=freopen,--trace-symbol=system
    if has libstdc++.so; then printf 'cpp_library=%s\n' -Wl,--as-needed -lstdc++; fi
    echo "target=$("$tool" -dumpmachine)"
    case ${1##*/} in *++*) set -- c++ gnu++26 gnu++23 gnu++2a ;; *) set -- c gnu23 gnu2x ;; esac
    language=$1; shift
    for standard; do
      if "$tool" -std=$standard -x $language -E /dev/null >/dev/null 2>&1; then echo "newest_standard=$standard"; break; fi
    done
  read: &gcc_read ['{prefix}/bin', '{prefix}/include', '{prefix}/lib', '{prefix}/lib64', '{prefix}/libexec',
                   '{prefix}/{target}', /usr/include, /usr/local/include]
  flags: ['-std={standard}', -O2]
  standards: [gnu17, '{newest_standard}']
  build: ['{tool}', '{flags}', '{lenient}', -DONLINE_JUDGE, -w, -fmax-errors=5, '-iquote{folders}', '-idirafter{folders}',
          -x, c, '{sources}', -x, none, '{library}', -o, program, '{trace}', -pthread, -lm, '{cpp_library}']
  spare_build: [/bin/sh, '{kit}/spares.sh', c, '{spares}', --,
                '{tool}', '{flags}', '{lenient}', -DONLINE_JUDGE, -w, -fmax-errors=5, '-iquote{folders}', '-idirafter{folders}']
  quick_build: ['{tool}', '{flags}', '{lenient}', -DONLINE_JUDGE, -w, -pipe, '-iquote{folders}', '-idirafter{folders}',
                -x, c, '{sources}', -o, program, -s, '{link}', '{trace}', -pthread, -lm]
  user_build: '{tool} {flags} -DONLINE_JUDGE -I{folders} {sources} -o program -pthread -lm'
  build_files: &c_build_files {Makefile: '', makefile: '', GNUmakefile: '', CMakeLists.txt: '', meson.build: ''}
  newer_versions:
    - {since: '13', when: {output: '\b(?:nullptr|constexpr)\W* (?:undeclared|\n)', unless: '\b(?:std|cin|cout)\b', say: C23 (GCC 13)}}
  fork_server: native
  run: ['{out}/program']
  user_run: ./program
  sample: |
    #include <stdio.h>
    int main(void) { puts("unsolvable"); }
  log_noise: &gcc_noise '^In file included|^ +from |^/\S*: (?:In|At) |^/\S+:\d+:(?:\d+:)? +(?:note:|required|recursively|\[ skip)|: (?:reference to|definition of) (?:freopen|system)$'
  hints:
    - &too_large {output: File size limit exceeded, say: build-output-too-large}
    - &denied {output: ': Permission denied\n\s*\d* *(?:\||-->)', say: build-may-not-read}
    - &quotes {source: '[“”‘’；：（），]', output: error, say: build-typographic}
    - &freopen {warning: &calls_freopen '(?m): reference to freopen$', output: '\A\s*\z', say: build-freopen}
    - &windows_only
      output: '(?i)\b(windows|conio|stdafx|pch|io)\.h: No such file|\b(scanf_s|gets_s|strcpy_s)\b'
      say: build-windows-only
    - &no_main {output: 'undefined reference to .main', say: build-no-main}
    - &own_header {output: 'No such file or directory\s+\d+ \|\s*#\s*include\s*"', say: build-own-header}
    - &defined_twice {output: multiple definition of, say: build-defined-twice}
  lenient_flags: &gcc_lenient [-include, '{src}/.judge/lenient.h', '-idirafter{src}/.judge/include']
  slips:
    - &lenient_freopen
      when: {source: '\bfreopen\b', warning: *calls_freopen, say: build-lenient-freopen}
      header: |
        #ifdef __cplusplus
        #include <cstdio>
        #endif
        #include <stdio.h>
        static FILE *judge_freopen(const char *name, const char *mode, FILE *stream) {
            return stream == stdin || stream == stdout ? stream : freopen(name, mode, stream);
        }
        #ifdef __cplusplus
        namespace std { using ::judge_freopen; }
        #endif
        #define freopen judge_freopen
    - &lenient_pause
      when: {source: '\bsystem\s*\(\s*\)', warning: '(?m): reference to system$', say: build-lenient-pause}
      header: |
        #ifdef __cplusplus
        #include <cstdlib>
        #endif
        #include <stdlib.h>
        static int judge_system(const char *command) { return 0; }
        #ifdef __cplusplus
        namespace std { using ::judge_system; }
        #endif
        #define system(command) judge_system(command)
    - &lenient_void_main
      when: {source: '\bvoid\s+main\s*\(', say: build-lenient-void-main}
      header: |
        void judge_start(int, char **) __asm__("judge_main");
        __attribute__((weak)) int main(int count, char **words) { judge_start(count, words); return 0; }
        #define main(...) judge_main(__VA_ARGS__) __asm__("judge_main"); void judge_main(__VA_ARGS__)
    - &lenient_windows
      when:
        output: '(?i)error: ((?:windows|conio|stdafx|pch|sdkddkver|targetver|tchar|io|process)\.h): No such file'
        say: build-lenient-windows-header
      stand_in: empty
      include: [stdio.h, stdlib.h, string.h, time.h]
      header: |
        #define DWORD unsigned long
        #define Sleep(ms) ((void)0)
        #define GetTickCount() ((unsigned long)(clock() / (CLOCKS_PER_SEC / 1000)))
        #define GetTickCount64 GetTickCount
        #define SetConsoleOutputCP(page) ((void)0)
        #define SetConsoleCP(page) ((void)0)
        #define _tmain main
        #define _TCHAR char
    - &lenient_header_name
      when: {output: 'error: (.+): No such file', say: build-lenient-include}
      stand_in: respelt
    - &lenient_getch
      when: {output: '\b(_?getche?)\W* was not declared|undefined reference to .(_?getche?)\b', say: build-lenient-function}
      include: [stdio.h]
      header: |
        #define getch getchar
        #define getche getchar
        #define _getch getchar
        #define _getche getchar
    - &lenient_secure
      when: {output: '\b((?:s?scanf|s?printf|gets|str(?:cpy|cat))_s)\b', say: build-lenient-function}
      include: [stdarg.h, stdio.h, string.h]
      header: |
        /* As scanf, or sscanf of `text`, where a size follows each pointer to characters. */
        static int judge_scan(const char *text, const char *format, ...) {
            void *p[20] = {0};
            int count = 0;
            va_list rest;
            va_start(rest, format);
            for (const char *at = format; count < 20 && (at = strchr(at, '%')) && *++at; at++) {
                if (*at == '%' || *at == '*') continue;
                at += strspn(at, "0123456789hlLz");
                if (!*at) break;
                p[count++] = va_arg(rest, void *);
                if (strchr("cs[", *at)) va_arg(rest, unsigned);
            }
            va_end(rest);
        #define JUDGE_ALL p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11], p[12], \
            p[13], p[14], p[15], p[16], p[17], p[18], p[19]
            return text ? sscanf(text, format, JUDGE_ALL) : scanf(format, JUDGE_ALL);
        }
        #define JUDGE_LAST(a, b, c, ...) c
        #define scanf_s(...) judge_scan(0, __VA_ARGS__)
        #define sscanf_s judge_scan
        #define printf_s printf
        #define sprintf_s snprintf
        #define strcpy_s(to, ...) strcpy(to, JUDGE_LAST(0, __VA_ARGS__, __VA_ARGS__))
        #define strcat_s(to, ...) strcat(to, JUDGE_LAST(0, __VA_ARGS__, __VA_ARGS__))
        char *judge_gets(char *) __asm__("gets");
        #define gets_s(line, ...) judge_gets(line)
    - &lenient_gets
      when: {output: '\b(gets)\W* (?:was not declared|\[-Wimplicit)', say: build-lenient-function}
      include: [stdio.h]
      header: 'char *gets(char *) __asm__("gets");'
    - when: {output: '\b(bool|true|false)\W*(?: undeclared|\n)', unless: '\b(?:std|cin|cout|new)\b', say: build-lenient-header}
      include: [stdbool.h]
    - when: {output: '\b(NULL|stdin|stdout|EOF|INT_MAX|u?int\d+_t|size_t|clock_t|CLOCKS_PER_SEC)\W*(?: undeclared|\n)', say: build-lenient-header}
      include: [limits.h, stdint.h, stdio.h, stdlib.h, string.h, time.h]
    - when: {output: error, say: build-lenient-cpp-in-c}
      language: cpp

cpp:
  name: C++
  extensions: [cpp, cc, cxx, c++, C]
  support: [h, hpp, hh, hxx, inc, inl, tpp, c]
  layout: linked
  comments: *c_comments
  entry: *c_entry
  imports: *c_imports
  looks_like: '#\s*include\s*<(?:\w+|bits.stdc\+\+\.h)>|\bclass\s+\w+\s*\{\s*public:'
  defines: *c_defines
  reads_input: *c_input
  tool: g++
  install: apt install g++
  locate: *locate_gcc
  read: *gcc_read
  flags: ['-std={standard}', -O2]
  standards: [gnu++17, '{newest_standard}']
  build: ['{tool}', '{flags}', '{lenient}', -DONLINE_JUDGE, -w, -fmax-errors=5, '-iquote{folders}', '-idirafter{folders}',
          -x, c++, '{sources}', -x, none, '{library}', -o, program, '{trace}', -pthread]
  spare_build: [/bin/sh, '{kit}/spares.sh', c++, '{spares}', --,
                '{tool}', '{flags}', '{lenient}', -DONLINE_JUDGE, -w, -fmax-errors=5, '-iquote{folders}', '-idirafter{folders}']
  shared:
    # The precompiled header preserves a file's meaning only if it is the first thing in the file.
    when: '^\s*#\s*include\s*<(bits/stdc\+\+\.h|iostream)>'
    # GCC needs a real file next to the precompiled one if the header is included a second time.
    build: [/bin/sh, -c, 'mkdir bits && echo "#include <$0>" > all.h && "$@" all.h -o "$0.gch" && echo "#include_next <$0>" > "$0"',
            '{match}', '{tool}', '{flags}', -DONLINE_JUDGE, -w, -pthread, -x, c++-header]
  quick_build: ['{tool}', '{flags}', '{lenient}', -DONLINE_JUDGE, -pipe, '-I{shared}', '-iquote{folders}', '-idirafter{folders}',
                -x, c++, '{sources}', -o, program, -s, '{link}', '{trace}', -pthread]
  user_build: '{tool} {flags} -DONLINE_JUDGE -I{folders} {sources} -o program -pthread'
  build_files: *c_build_files
  newer_versions:
    - {since: '14', when: {output: '\b(?:print|generator): No such file|.(?:println|print). is not a member of .std.|.to. is not a member of .std::ranges', say: C++23 (GCC 14)}}
    - {since: '13', when: {output: '\bformat: No such file|.format. is not a member of .std.', say: C++20 (GCC 13)}}
    - {since: '13', when: {output: '.(?:zip|enumerate|chunk|adjacent|pairwise|cartesian_product|contains|fold_left|iota). is not a member of .std::(?:ranges|views)', say: C++23 (GCC 13)}}
    - {since: '15', when: {output: '\b(?:flat_map|flat_set|mdspan): No such file', say: C++23 (GCC 15)}}
    - {since: '10', when: {output: '\b(?:ranges|span|concepts|compare): No such file|std::ranges. has not been declared', say: C++20 (GCC 10)}}
  # A missing return is the cause only if a run reaches the end of that function.
  debug:
    when: 'warning: (?:no return statement|control reaches end)'
    flags: [-fsanitize=return]
    hints:
      - {output: '(?m)^([^:\n]+:\d+):\d+: runtime error: execution reached the end', say: build-no-return}
  fork_server: native
  run: ['{out}/program']
  user_run: ./program
  out_of_memory: [std::bad_alloc]
  # The first header keeps the sample from waiting for a precompiled one.
  sample: |
    #include <ostream>
    #include <iostream>
    int main() { std::cout << "unsolvable\n"; }
  log_noise: *gcc_noise
  hints:
    - *too_large
    - *denied
    - *quotes
    - *freopen
    - *windows_only
    - *no_main
    - *own_header
    - *defined_twice
    - {output: 'gets\W* was not declared', say: build-gets}
    - {output: 'reference to .(\w+). is ambiguous', source: 'using\s+namespace\s+std\b', say: build-ambiguous-name}
    - {output: 'did you forget to .(#include <[\w.]+>)', say: build-missing-header}
    - {output: 'no match for .operator[<>]\W* \(operand types are .const ', say: build-const-operator}
  lenient_flags: *gcc_lenient
  slips:
    - *lenient_freopen
    - *lenient_pause
    - *lenient_void_main
    - *lenient_windows
    - *lenient_header_name
    - *lenient_getch
    - *lenient_secure
    - *lenient_gets
    - when: {output: '\b(mem(?:set|cpy|cmp|move)|str(?:len|n?cpy|n?cmp|cat|chr|str|tok))\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [cstring]
    - when: {output: '\b(s?printf|s?scanf|puts|[gp][eu]tchar|fgets|EOF|stdin|stdout)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [cstdio]
    - when: {output: '\b(abs|exit|atoi|[cm]alloc|free|qsort|s?rand)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [cstdlib]
    - when: {output: '\b(fabs|sqrt|pow|floor|ceil)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [cmath]
    - when: {output: '\b((?:U?INT|L?LONG)_M(?:AX|IN))\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [climits]
    - when: {output: '\b(u?int\d+_t)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [cstdint]
    - when: {output: '\b(is(?:digit|space|alpha)|to(?:lower|upper))\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [cctype]
    - when: {output: '\b(clock|clock_t|time|CLOCKS_PER_SEC)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [ctime]
    - when: {output: '\b(assert)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [cassert]
    - when: {output: '\b(sort|reverse|find|count|swap|fill|copy|m(?:in|ax)(?:_element)?|next_permutation)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [algorithm]
    - when: {output: '\b(greater|less|function)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [functional]
    - when: {output: '\b(string|to_string|stoi|getline)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [string]
    - when: {output: '\b([io]?stringstream)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [sstream]
    - when: {output: '\b((?:priority_)?queue)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [queue]
    - when: {output: '\b(numeric_limits)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [limits]
    - when: {output: '\b((?:shared|unique)_ptr|make_(?:shared|unique))\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [memory]
    - when: {output: '\b(vector|deque|list|stack|tuple|array)\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [vector, deque, list, stack, tuple, array]
    - when: {output: '\b((?:unordered_)?(?:map|set))\W* (?:was not|does not name|is not a member|in namespace|has not)', say: build-lenient-header}
      include: [map, set, unordered_map, unordered_set]

java:
  name: Java
  extensions: [java]
  layout: java
  comments: '//[^\n]*|/\*(?s:.*?)(?:\*/|$)|"""(?s:\\.|.)*?"""|"(?:\\.|[^"\\\n])*"?|''(?:\\.|[^''\\\n])'''
  entry: '\bvoid\s+main\s*\('
  # The package of each import from outside the JDK.
  imports: '\bimport\s+(?:static\s+)?(?:(?:javax?|jdk|sun|com\.sun)\.|((?:[a-z_]\w*\.)*[a-z_]\w*)\.)'
  looks_like: '\bclass\s+\w+(?s:.*)\b(?:static\s+void\s+main|public\s+\w+\s+\w+)\s*\('
  defines: *c_defines
  reads_input: 'System\s*\.\s*in\b'
  tool: javac
  install: apt install default-jdk-headless
  locate: |
    settings=$("$1" -J-XshowSettings:properties -version 2>&1)
    home=$(echo "$settings" | sed -n 's/^ *java\.home = //p')
    echo "tool=$home/bin/javac"
    echo "version=$(echo "$settings" | grep '^javac ')"
    # Distributions keep the JDK's settings in /etc.
    printf 'settings=%s\n' /etc/java*
  read: ['{prefix}/bin', '{prefix}/conf', '{prefix}/lib', '{prefix}/release', '{settings}']
  env: {CLASSPATH: '{classpath}'}
  # Inline string concatenation avoids creating method handles, which takes 20% of a short case.
  build: ['{tool}', -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx1g, -J-Xshare:auto,
          '{flags}', -encoding, UTF-8, -proc:none, -XDstringConcat=inline, -nowarn, -Xmaxerrs, '5', -d, ., '{sources}']
  # Also compiles the files that nothing references, as they may be loaded by reflection.
  quick_build: ['{tool}', -J-XX:+UseSerialGC, -J-XX:TieredStopAtLevel=1, -J-XX:-UsePerfData, -J-Xmx1g, -J-Xshare:auto,
                '{flags}', -encoding, UTF-8, -proc:none, -XDstringConcat=inline, -nowarn, -Xmaxerrs, '5', -d, ., '{sources}', '{spares}']
  user_build: '{tool} {flags} -encoding UTF-8 -cp {classpath} -d . {sources}'
  build_files: {pom.xml: '', build.gradle: '', build.gradle.kts: '', build.xml: '', Makefile: ''}
  newer_versions:
    - {since: '25', when: {output: 'Main method is not static|Main method not found', source: '\bvoid\s+main\b', unless: '\bstatic\s[\w\s]*\bmain\s*\(\s*\w', say: Java 25}}
    - {since: '25', when: {output: 'unnamed classes are|implicitly declared classes|record expected\n\s*void\s+main|symbol: +variable IO\b|must be first statement|class file version 6[6-9]', say: Java 25}}
    - {since: '22', when: {output: '._. is a keyword|unnamed variables are', say: Java 22}}
    - {since: '21', when: {output: 'patterns in switch statements are|null in switch cases is|record patterns are|class file version 6[2-5]|(?:case|instanceof) +[A-Z][\w.]*(?:\([\w.<>\[\]]+ \w+[,)]| \w+ when )', say: Java 21}}
    - {since: '21', when: {output: 'symbol: +method (?:(?:get|add|remove)(?:First|Last)|reversed|clamp|ofVirtual|newHash(?:Map|Set))\(', say: Java 21}}
    - {since: '17', when: {output: 'records are|text blocks are|switch (?:expressions|rules) are|\brecord \w+\(|symbol: +method toList\(', say: Java 17}}
    - {when: {output: 'UnsupportedClassVersionError|class file has wrong version|preview feature', say: build-newer-release}}
  # G1 starts faster, but rounds each large array up to whole regions, which can double its size.
  run: ['{prefix}/bin/java', -XX:+UseSerialGC, -XX:NewRatio=7, -XX:-UsePerfData, -XX:ActiveProcessorCount=1, -Xshare:auto,
        -XX:+ExitOnOutOfMemoryError, -XX:+DisplayVMOutputToStderr, -Xlog:disable, '-Xmx{heap_mib}m',
        '-Xss{stack_kib}k', -Dfile.encoding=UTF-8, -Djava.io.tmpdir=., -DONLINE_JUDGE=true, '{class}']
  fork_server: java
  user_run: 'java -cp {classpath} -DONLINE_JUDGE=true {class}'
  # Of consecutive frames in the JDK, only the method that the student called is kept.
  stack_noise: '(?m)(?:^\tat (?:java|jdk)\.[\w.]+/.*\n)*(^\tat (?:java|jdk)\.[\w.]+/.*\n)'
  time_factor: 2
  memory_allowance: 128MB
  out_of_memory: [java.lang.OutOfMemoryError]
  sample: |
    class Sample { public static void main(String[] a) { System.out.println("unsolvable"); } }
  hints:
    - *quotes
    - {output: 'Main method is not static|Main method not found', source: '\bvoid\s+main\b', unless: '\bstatic\s[\w\s]*\bmain\s*\(\s*\w', say: build-instance-main}
    - {output: 'class, interface, enum, or record expected\n\s*void\s+main|unnamed classes are|implicitly declared classes', say: build-instance-main}
    - {output: 'Main method not found|Could not find or load main class', say: build-no-java-main}
    - {output: UnsupportedClassVersionError, say: build-newer-java}
    - {output: 'NoSuchElementException.*\n.*java\.util\.Scanner\.', say: build-past-input}
    - {output: 'NumberFormatException.*"x"', say: build-blank-is-x}
    - {output: InputMismatchException, say: build-input-mismatch}
    - {output: 'Exception in thread "(?:[^m"]|m[^a"])', say: build-worker-exception}
    - {idle: true, output: '\S', source: '\bExecutors\s*\.\s*new|\bnew\s+\w*ThreadPoolExecutor\b', unless: '\bshutdown|System\s*\.\s*exit', say: build-executor}
    - {output: 'exit\(\) was called inside the function under test', say: build-exit-in-call}

python:
  name: Python
  extensions: [py]
  interpreters: [python3, python]
  comments: '#[^\n]*|"""(?s:.*?)(?:"""|$)|''''''(?s:.*?)(?:''''''|$)'
  imports: '(?m)^[ \t]*(?:from[ \t]+(\S+)[ \t]+)?import[ \t]+(\([^)]*|[^\n]+)'
  standalone: __main__
  looks_like: '(?m)^[ \t]*(?:def \w+\(.*:[ \t\r]*$|from [\w.]+ import |import \w+[ \t\r]*$)|\binput\(\)'
  defines: '\b(?:def|class)\s+{name}\b'
  driver_calls: '(?m)^from solution import ([a-z_]\w*)'
  # The main.py that PyCharm generates.
  untouched: '^\s*def print_hi\(name\):\s*print\(f.Hi, \{name\}.\)\s*if __name__ == .__main__.:\s*print_hi\(.PyCharm.\)\s*$'
  reads_input: '\binput\s*\(|\bstdin\b|\bopen\s*\(\s*0|\bfileinput\b'
  own_encoding: '(?i)^(?:[^\n]*\n)?[ \t]*#[^\n]*coding[:=][ \t]*(?:gb|cp9|big5|latin|iso)'
  tool: python3
  install: apt install python3
  locate: |
    "$1" -I -c 'import sys
    print("tool=" + sys.executable, "version=Python " + sys.version.split()[0], sep="\n")
    for home in sys.prefix, sys.base_prefix: print("home=" + home)'
  read: ['{home}/lib', '{home}/lib64', '{home}/pyvenv.cfg', /etc/python3]
  env: {PYTHONHASHSEED: '0', PYTHONUTF8: '1', PYTHONDONTWRITEBYTECODE: '1', PYTHONNOUSERSITE: '1',
        OPENBLAS_NUM_THREADS: '1', OMP_NUM_THREADS: '1'}
  build: ['{tool}', '{kit}/prepare.py', '{src}', '{entry}', '{lenient}']
  lenient_flags: [--lenient]
  find_missing: ['{tool}', '{kit}/imports.py', '{src}', '{entry}']
  launcher: start.pyc
  fork_server: python
  run: ['{tool}', '{flags}', '{launcher}', '{entry}']
  user_run: '{tool} {flags} {entry}'
  # The traceback of a thread is reduced to its heading and its last frame.
  stack_noise: '(Exception in thread .*\n)Traceback.*\n(?:  File .*\n(?:    .*\n)*)*(  File .*\n(?:    .*\n)*)'
  newer_versions:
    - {since: '3.14', when: {output: '(?m)^ +def \w+\(.*(?:: *|-> *)\S*[A-Z].*\n(?:[ ^~]+\n)?NameError', say: Python 3.14}}
    - {since: '3.13', when: {output: 'module .copy. has no attribute .replace|cannot import name .(?:TypeIs|ReadOnly|deprecated). from', say: Python 3.13}}
    - {since: '3.12', when: {output: '(?m)^ *(?:type \w+(?:\[.*\])? *=|(?:def|class) \w+\[\w)(?s:.*)SyntaxError|SyntaxError: f-string(?:: (?:unmatched|expecting|unterminated)| expression part cannot)', say: Python 3.12}}
    - {since: '3.12', when: {output: '(?:has no attribute|cannot import name) .(?:batched|override|sumprod)\b', say: Python 3.12}}
    - {since: '3.11', when: {output: '(?:has no attribute|cannot import name) .(?:Self|StrEnum|Never)\b', say: Python 3.11}}
    - {since: '3.10', when: {output: '(?m)^ *match .*:\n(?s:.*)SyntaxError|for \|: .(?:type|types\.GenericAlias).|(?:has no attribute|cannot import name|keyword argument) .(?:pairwise|bit_count|TypeAlias|slots)\b', say: Python 3.10}}
    - {since: '3.9', when: {output: '.type. object is not subscriptable|cannot import name .cache\b', say: Python 3.9}}
  time_factor: 3
  memory_allowance: 32MB
  out_of_memory: [MemoryError]
  sample: print("unsolvable")
  hints:
    - {output: 'invalid character .[“”‘’；：（），]', say: build-typographic}
    - output: 'Missing parentheses in call|multiple exception types must be|name .(raw_input|xrange|unicode). is not|named .Queue'
      say: build-python-2
    - {output: RecursionError, say: build-recursion}
    - {output: 'invalid literal for int.*\bx\b', say: build-blank-is-x}
    - {output: 'EOFError: EOF when reading a line', say: build-past-input}
    - {output: ModuleNotFoundError, say: build-no-module}
    - {output: 'name .(collections|heapq|queue|copy|deepcopy|deque|sys|math). is not defined', say: build-no-import}
    - {output: '(?m)^None$', say: build-returned-none}
    - {output: '(?m)^Exception in thread ', say: build-worker-exception}
    - {output: '(?m)^SystemExit\b', say: build-exit-in-call}

rust:
  name: Rust
  extensions: [rs]
  support: [toml]
  implied: [Cargo.toml, lib.rs]
  looks_like: '\bfn\s+main\s*\('
  comments: *c_comments
  entry: '\bfn\s+main\s*\('
  imports: '\bmod\s+(\w+)'
  reads_input: '\bstdin\b'
  tool: rustc
  install: apt install rustc
  locate: |
    echo "tool=$("$1" --print sysroot)/bin/rustc"
    echo "version=$("$1" --version)"
    if [ -f "$(cc -print-file-name=libc.a)" ]; then echo link=-Ctarget-feature=+crt-static; fi
    if "$1" --edition=2024 --version >/dev/null 2>&1; then echo newest_standard=2024; fi
  selected_by: [RUSTUP_TOOLCHAIN, RUSTUP_HOME, ~/.rustup/settings.toml]
  read: ['{prefix}/lib']
  flags: ['--edition={standard}', -O]
  standards: ['2021', '{newest_standard}']
  build: [/bin/sh, '{kit}/cargo.sh', '{src}', '{entry}', '{tool}', '{flags}', --cfg, ONLINE_JUDGE, -Awarnings]
  quick_build: ['{tool}', '{flags}', --cfg, ONLINE_JUDGE, -Awarnings, --crate-name, program, '{entry}',
                -Cstrip=symbols, '{link}']
  user_build: '{tool} {flags} --cfg ONLINE_JUDGE {entry} -o program'
  # Cargo's dependencies and build script are ignored.
  build_files: {Cargo.toml: 'undeclared crate|unlinked crate|missing crate|find crate|OUT_DIR'}
  newer_versions:
    - {when: {output: 'use of unstable library feature|is experimental|are unstable|edition. must be one of|edition \d+ is unstable', say: build-newer-release}}
  run: ['{out}/program']
  user_run: ./program
  out_of_memory: [memory allocation of]
  sample: fn main() { println!("unsolvable"); }
  hints:
    - *denied
    - *quotes
    - {output: 'undeclared crate|unlinked crate|missing crate', say: build-standard-library}
    - {output: 'thread .<unnamed>.* panicked', say: build-worker-exception}

go:
  name: Go
  extensions: [go]
  looks_like: '(?m)^package main\b'
  layout: linked
  comments: *c_comments
  entry: '\bfunc\s+main\s*\('
  reads_input: '\bStdin\b|\bfmt\.Scan'
  tool: go
  install: apt install golang-go
  locate: |
    root=$("$1" env GOROOT)
    # Debian links parts of the tree to /usr/share, and conda keeps the driver beside it.
    if [ -x "$root/bin/go" ]; then echo "tool=$root/bin/go"; fi
    echo "root=$root"
    printf 'part=%s\n' "$root"/* "$root"/pkg/*
    echo "tools=$("$1" env GOTOOLDIR)"
    echo "version=$("$1" env GOVERSION)"
  read: ['{part}']
  env: {GOROOT: '{root}', GOMAXPROCS: '1', GOMEMLIMIT: '{heap_mib}MiB', CGO_ENABLED: '0', GO111MODULE: 'off',
        GOTOOLCHAIN: local, GOTELEMETRY: 'off'}
  build: [/bin/sh, '{kit}/go.sh', '{src}', '{entry}', '{tool}', '{sources}']
  build_time_limit: 120s
  shared:
    # Since Go 1.20 the standard library comes uncompiled, which would cost each build many seconds.
    when: ''
    build: [/bin/sh, -c, '"$0" list -deps -export -f "{{.ImportPath}} {{.Export}}" "$@" | while read -r name file;
            do [ -z "$file" ] || { mkdir -p "$(dirname "$name")"; cat "$file" > "$name.a"; }; done; rm -rf .cache',
            '{tool}', bufio, bytes, container/heap, container/list, errors, fmt, io, io/ioutil, log, math, math/bits,
            math/rand, os, sort, strconv, strings, sync, time]
  quick_build: [/bin/sh, -c, 'l=$1; shift; "$0/compile" -p main -complete -I "$l" -o main.a "$@" &&
                "$0/link" -s -w -L "$l" -o program main.a && rm main.a', '{tools}', '{shared}', '{sources}']
  user_build: '{tool} build -o program *.go'
  build_files: {go.mod: 'no required module|missing go\.sum|module lookup disabled|cannot find module'}
  newer_versions:
    - {since: '1.22', when: {output: 'cannot range over .*\bint\b|math/rand/v2', say: Go 1.22}}
    - {since: '1.21', when: {output: 'undefined: (?:min|max|clear)\b|package "?(?:slices|maps|cmp)\b|invalid go version', say: Go 1.21}}
    - {when: {output: 'module requires Go|requires go >=', say: build-newer-release}}
  run: ['{out}/program']
  user_run: ./program
  memory_allowance: 16MB
  out_of_memory: ['runtime: out of memory', 'cannot allocate memory']
  sample: |
    package main
    import "fmt"
    func main() { fmt.Println("unsolvable") }

javascript:
  name: JavaScript
  extensions: [js, mjs, cjs]
  support: [json]
  interpreters: [node, nodejs]
  comments: '//[^\n]*|/\*(?s:.*?)(?:\*/|$)'
  imports: '(?:\brequire\s*\(|\bfrom|\bimport)\s*["'']\.+/([^"''\n]+)'
  standalone: 'require\.main'
  looks_like: '\bconsole\.log\('
  reads_input: '\bstdin\b|readFileSync\s*\(\s*0'
  tool: node
  install: apt install nodejs
  locate: |
    "$1" -p '`tool=${process.execPath}\nversion=Node.js ${process.versions.node}`'
  read: ['{prefix}/lib', /usr/share/nodejs]
  env: {OPENSSL_CONF: /dev/null}
  build: ['{tool}', --check, '{entry}']
  find_missing: ['{tool}', '{kit}/missing.js', '{entry}']
  run: ['{tool}', '{flags}', --max-semi-space-size=4, '--max-old-space-size={heap_mib}', '--stack-size={stack_kib}', '{entry}']
  user_run: '{tool} {flags} {entry}'
  # Frames inside Node.js would hide the student's own.
  stack_noise: '(?m)^    at (?:.* \()?node:.*\n'
  newer_versions:
    - {since: '22', when: {output: '\.(?:groupBy|union|intersection|difference|withResolvers|fromAsync) is not a function', say: Node.js 22}}
    - {since: '20', when: {output: '\.(?:toSorted|toReversed|toSpliced|with) is not a function', say: Node.js 20}}
  time_factor: 2
  memory_allowance: 128MB
  out_of_memory: [heap out of memory, Array buffer allocation failed]
  sample: console.log("unsolvable");
  hints:
    - {output: '[“”‘’；：（），].*\n(?: *\^*\n)?SyntaxError: Invalid or unexpected token', say: build-typographic}
    - {output: '(?:prompt|document|window|readline) is not defined', say: build-node-input}
    - {output: 'Cannot find (?:module|package)|MODULE_NOT_FOUND', say: build-no-module}
