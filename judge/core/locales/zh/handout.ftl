### The README of the package for students, after the problem's statement.

handout-heading-scoring = ## 评分规则
handout-column-cases = 测试点数
handout-column-rule = 规则
handout-rule-per-case = 该组得分 = 分值 × 通过的测试点数 / 测试点总数。
handout-rule-proportional = 该组得分 = 分值 × 通过的测试点数 / 测试点总数，但答对的无解棋盘要乘以你的程序在全部有解棋盘上的通过率。连续多次超时之后，难度不低于它们的棋盘会被跳过。
handout-rule-all-or-nothing = 该组全部测试点都通过才得分。
handout-hidden-points = 另有 { $points } 分来自隐藏的测试点，它们不在这个作业包中。
handout-other-boards = 正式评分时使用另一批棋盘，生成方式与这里的相同。

handout-heading-languages = ## 编程语言
handout-language-limits = 提交的程序用下列工具链构建。题面中的限制为 { $time } 和 { $memory } 时，各语言的实际限制如下表。
handout-fallback-standards = { $language } 编译失败时，会改用语言标准 { $standards } 再试。
handout-column-version = 版本
handout-column-flags = 编译选项
handout-column-time = CPU 时间
handout-column-memory = 内存

handout-heading-testing = ## 测试你的程序
handout-starter-files = 请在 { $files } 的基础上编写，不要改动其中定义的名称。用不到的语言的起始文件请删除。
handout-samples = `samples` 中的每个目录是一次运行的纯文本数据，在任何操作系统上都能使用。如果目录中有 `arguments.txt`，它就是命令行参数；如果有 `stdin.txt`，它就是标准输入。请在该目录中启动程序，以便读到其他输入文件。`correct-output.txt` 是一个正确的输出；一个棋盘可以有多条正确的路径，你的输出不必与它相同。
handout-run = 在 Linux 或 Windows 的 WSL 中，把源文件放到本目录，然后用评测程序运行全部公开的测试点：
handout-workflow = 在 GitHub Classroom 仓库中，每次推送都会运行这条命令，结果见 Actions 页面。
