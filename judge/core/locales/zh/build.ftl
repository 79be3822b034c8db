### Messages about discovering, selecting and building a program, and hints on its failures.

## Discovery

build-no-files = 其中没有文件
build-only-other-files = 其中没有程序，只有 { $files }
build-not-a-program = 它不是可执行文件、带 #! 行的脚本或源文件（{ $extensions }）
build-not-a-file = 它既不是文件，也不是文件夹
build-too-many-files = 其中的文件超过 { $files } 个
build-sources-too-large = 加上 { $file } 后，源文件超出了 { $files } 个文件、共 { $mib } MiB 的限制
build-unknown-entry = 指定的入口 { $entry } 不在其程序之中：{ $programs }
build-foreign-program = { $file } 是 { $system } 程序，无法在这里运行。请提交源代码
build-script-crlf = { $script } 的第一行以 Windows 换行符 CRLF 结尾，因此找不到解释器。请用 LF 换行保存
build-script-no-interpreter = { $script } 的 #! 行没有写解释器
build-needs-library = 程序需要课程提供的 { $library }。请用 --include 指定

## Selection

build-conflicting-sources = 这些文件定义了相同的名字，无法确定应使用哪一个：{ $files }
build-ambiguous-candidates = 无法确定应评测哪个程序：{ $programs }
build-candidate-tested = { $entry }（试测 { $total } 个棋盘，答对 { $solved } 个）
build-candidate-untested = { $entry }（未试测）
build-candidate-broken = { $entry }（无法通过编译）
build-candidate-format = { $entry }（仅有格式错误）
build-selected-only = 唯一的程序
build-selected-by-instructor = 由教师指定
build-selected-by-smoke-test = 试测中唯一答对的程序
build-selected-only-reader = 唯一读取棋盘的程序

## Build failures

build-does-not-compile = { $language } 源代码无法通过编译
build-compiler-stopped = { $language } 编译器被终止：{ $cause }
build-output-too-large = 编译器写出的内容超过了临时文件夹的容量。带初值的大数组会导致这种情况。
build-may-not-read = 编译时只能读取提交的源文件和工具链。
build-typographic = 源代码中有弯引号或全角标点（如 “ ” 或 ；），通常来自文字处理软件或中文输入法。请改用英文的 " ' ; 和 ( )。
build-windows-only = 这段代码依赖 Windows 或 Visual Studio。评测机在 Linux 上编译标准代码。
build-no-main = 没有名为 main 的函数。
build-own-header = 缺少程序自己的头文件。请提交包含全部文件的文件夹。
build-defined-twice = 两个文件定义了同一个名字。如果其中一个是旧版本，请不要提交它。
build-gets = gets 已在 C++14 中移除。请使用 fgets 或 std::getline。
build-missing-header = 缺少头文件：请加上 { $found }。
build-ambiguous-name = 名字 { $found } 在这里有歧义。使用 `using namespace std` 时，全局名字可能与标准库中的名字冲突：请改名。
build-const-operator = 容器比较的是常量元素，所以运算符必须是 const 的：bool operator<(const T &other) const。
build-standard-library = 只能使用标准库。

## Run failures

build-instance-main = 非静态的 main 或写在类外的 main 需要 Java 25。请在类中写 `public static void main(String[] args)`。
build-no-java-main = 没有 `public static void main(String[] args)`。
build-newer-java = 这个 jar 需要比评测机更新的 Java。请提交源代码。
build-past-input = 程序在输入结束后仍在读取。
build-blank-is-x = 空格写作 x，它不是数字。
build-input-mismatch = Scanner 要读取一个数字，但输入中的下一个词不是数字。
build-freopen = 程序没有任何输出，而编译结果中有对 freopen 的调用。评测机使用标准输入和标准输出。请删除该调用，或把它放在 #ifndef ONLINE_JUDGE 中。
build-no-return = 在这个用例中，{ $found } 处的函数没有执行 return 就到了末尾。开启优化后程序会崩溃或死循环：请返回一个值，或把函数声明为 void。
build-returned-none = 程序输出了 None。函数没有执行 `return` 就结束时会返回 None，例如搜索没有找到结果时。
build-worker-exception = 主线程以外的某个线程因错误而结束，它的工作没有完成。退出码不会反映这一点。
build-executor = 程序进入空闲状态却没有退出。它创建了线程池但从未调用 shutdown()，线程池中的线程会阻止 JVM 退出。
build-exit-in-call = 评测机调用的函数直接退出了程序。它必须返回答案。
build-python-2 = 这是 Python 2 的写法。评测机运行 Python 3，请使用 print(...)、input()、range() 和 queue。
build-recursion = 递归深度超过了 Python 的限制。深度优先搜索可能深达十万步以上：请限制深度，或像 A* 和广度优先搜索那样用循环和队列。
build-no-module = 程序导入了既未安装也未提交的模块。有多个文件时，请提交整个文件夹。
build-no-import = 缺少 import。评测机不会替程序导入模块。
build-node-input = 程序在 Node.js 下运行。请用 require('fs').readFileSync(0, 'utf8') 读取棋盘。

## The function that a driver calls

build-other-problem = 程序定义了 { $calls }，它只在 --problem { $problem } 下被调用。
build-nothing-to-call = 没有 { $calls }，评测机只按这个名字调用。
build-class-misnamed = 类名是 { $found }，但必须是 { $expected }。
build-outside-class = { $found } 写在类的外面，但它必须是 { $expected } 类的方法。
build-function-misnamed = 函数名是 { $found }，但必须是 { $expected }，一个字母也不能差。
build-method-missing = { $found } 类中没有评测机要调用的方法 { $expected }。
build-educoder-no-input = salvePuzzle 通过参数得到棋盘。
build-educoder-strings = salvePuzzle 得到的是两个字符串，不能原地修改。请先用 list(init) 转换。
build-educoder-gave-up = salvePuzzle 必须返回由 u、d、l、r 组成的路径字符串。这个返回值通常表示搜索放弃了。这里的棋盘都有解，但多数要先走让启发值变差的步，拒绝这种步的搜索解不出它们。
build-educoder-true = salvePuzzle 必须返回由 u、d、l、r 组成的路径字符串，而不是 True。棋盘已是目标状态时，请返回 ''。
build-educoder-none = salvePuzzle 没有返回路径就结束了：缺少 `return`，或者搜索没有找到结果。打印的内容不参与评测。
build-educoder-other = salvePuzzle 必须返回由 u、d、l、r 组成的路径字符串，而不是步数或其他数据。

## Format errors that a lenient build tolerates

build-lenient-freopen = freopen 没有放在 #ifndef ONLINE_JUDGE 中
build-lenient-pause = system("pause") 之类的调用
build-lenient-void-main = 使用了 void main
build-lenient-windows-header = Windows 头文件 { $found }
build-lenient-include = { $found } 的大小写、斜杠或副本编号有误
build-lenient-function = 非标准函数 { $found }
build-lenient-header = 使用 { $found } 却没有包含其头文件
build-lenient-cpp-in-c = 把 C++ 写在 .c 文件中
build-lenient-name = 把 { $expected } 写成了 { $found }
build-lenient-path = 路径 { $found } 的斜杠或大小写有误

## Setup issues

build-setup = 原因可能在评测环境：{ $issue }
build-setup-version = 程序似乎需要 { $required }，但评测机上是 { $installed }。
build-newer-release = 该语言的更新版本
build-setup-language = { $file } 使用 { $language } 编写，评测机无法构建这种语言。
build-setup-build-file = 评测机不执行构建文件 { $file }。
build-setup-denied = 沙箱拒绝了一次访问。{ $access }
build-setup-source-encoding = { $file } 不是有效的 UTF-8，评测机的解码可能有误。
build-setup-data-encoding = 程序无法解码某个文件。评测机的默认编码是 UTF-8。
