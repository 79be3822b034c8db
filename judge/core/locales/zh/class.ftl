### Messages that explain a grade to a student.

class-judged = 评测的文件：{ $file }。
class-judged-because = 评测的文件：{ $file }（{ $why }）。
class-not-used = 不属于被评测程序的文件：{ $files }。
class-not-judged = 没有可评测的程序，程序部分计 0 分。
class-replaced = 教师指定评测 { $file }，以代替原先提交的文件。
class-team = 由 { $team } 提交。
class-lenient = 程序得 { $judged } 分。不计格式问题可得 { $lenient } 分，按其 { $share } 计入成绩。
class-late-penalty = 迟交：扣除 { $earned } 分的 { $penalty }。
class-late-days-penalty = 迟交 { $days } 天：扣除 { $earned } 分的 { $penalty }。
class-attempt = 共 { $count } 次提交，以第 { $number } 次为准。
class-manual-mark = 人工评分，{ $part }：{ $points }/{ $max }。
class-decided-late = 教师认定为迟交。
class-decided-on-time = 教师认定为按时提交。
class-adjusted = 教师将成绩调整了 { $points } 分。
class-score-set = 教师将成绩定为 { $score } 分。
class-comment = 教师评语：{ $text }
class-rename-page = 这是你的评测反馈页面。请将此文件重命名为 feedback.html，再用浏览器打开。
class-late = 迟交
class-no-submission = 没有收到提交
class-awaiting-review = 需要教师先查看
class-ambiguous-candidates = 有多个程序，无法确定评测哪一个：{ $programs }
class-uncertain-program = 无法确定这是否就是要评测的程序：{ $program }
class-unopened = 未能打开 { $file }：{ $cause }
class-missing-modules = 程序导入了 { $modules }，但评测机未安装，提交中也没有

## Why an archive was not opened

class-archive-too-deep = 压缩包的嵌套超过了 { $max_depth } 层
class-archive-escapes = 其中有文件位于压缩包的目录之外：{ $file }
class-archive-corrupt = 文件已损坏、已加密，或者不是压缩包（{ $cause }）
class-archive-rar = 这是 .rar 压缩包，只有装了 bsdtar 的机器才能打开
class-archive-too-large = 解压后超过了 { $mib } MiB
class-archive-too-many-files = 其中的文件超过了 { $files } 个
