//! Compiles seccomp rules to classic BPF. `seccompiler` cannot: it has no user notification, and
//! only one action for a whole filter.

use libc::{BPF_ABS, BPF_JA, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W};
use libc::{c_long, sock_filter};
use std::collections::BTreeMap;
use std::mem::offset_of;

/// The filter's action for one system call.
#[derive(Clone, PartialEq, Eq)]
pub enum FilterRule {
    Allow,
    /// Fail with this `errno`. Zero reports success and does nothing.
    Fail(i32),
    /// Send the call to the supervisor's seccomp listener.
    Notify,
    /// Stop the caller for the supervisor, which is its tracer.
    Trace,
    /// Kill the process with `SIGSYS`.
    Kill,
    If(ArgumentTest, Box<FilterRule>, Box<FilterRule>),
}

/// A condition on the argument whose index is the first field. `OneOf` and `AnyBit` test only its
/// lower 32 bits, because the kernel ignores the rest in flags, commands and ids.
#[derive(Clone, PartialEq, Eq)]
pub enum ArgumentTest {
    OneOf(u32, Vec<u32>),
    AnyBit(u32, u32),
    Equals(u32, u64),
    Below(u32, u32),
}

impl ArgumentTest {
    /// Returns a rule that applies `passed` if this test passes, and `failed` otherwise.
    pub fn then(self, passed: FilterRule, failed: FilterRule) -> FilterRule {
        FilterRule::If(self, Box::new(passed), Box::new(failed))
    }
}

/// Compiles `rules`, keyed by system call number. Other calls get `default_rule`, and a call from
/// another `architecture` kills the process.
pub fn compile(
    architecture: u32,
    rules: &BTreeMap<c_long, FilterRule>,
    default_rule: &FilterRule,
) -> Vec<sock_filter> {
    // Ranges of call numbers that share a rule. The last range also covers the x32 numbers.
    let end = rules.keys().next_back().map_or(0, |last| last + 1);
    let mut ranges: Vec<_> = (0..=end)
        .map(|n| (n as u32, rules.get(&n).unwrap_or(default_rule)))
        .collect();
    ranges.dedup_by_key(|&mut (_, rule)| rule);

    let mut assembler = Assembler::default();
    assembler.emit_search(&ranges);
    let dispatch = assembler.emit_load(offset_of!(libc::seccomp_data, nr));
    let kill = assembler.emit_rule(&FilterRule::Kill);
    assembler.emit_branch(BPF_JEQ, architecture, dispatch, kill);
    assembler.emit_load(offset_of!(libc::seccomp_data, arch));
    assembler.reversed_code.into_iter().rev().collect()
}

/// Calls `install` with `code` as the `sock_fprog` that the kernel expects.
pub fn with_program<T>(
    mut code: Vec<sock_filter>,
    install: impl FnOnce(&libc::sock_fprog) -> T,
) -> T {
    install(&libc::sock_fprog {
        len: code.len() as u16,
        filter: code.as_mut_ptr(),
    })
}

/// An instruction's index, counted from the end of the program.
type Label = usize;

/// Emits a program from its last instruction to its first, so that the target of each jump is known.
/// The time to install a filter grows with its length, so equal rules share their code.
#[derive(Default)]
struct Assembler<'a> {
    reversed_code: Vec<sock_filter>,
    emitted_rules: Vec<(&'a FilterRule, Label)>,
}

impl<'a> Assembler<'a> {
    /// Emits a binary search over `ranges`, each given by its first call number.
    fn emit_search(&mut self, ranges: &[(u32, &'a FilterRule)]) -> Label {
        if let [(_, rule)] = ranges {
            return self.emit_rule(rule);
        }
        let (low, high) = ranges.split_at(ranges.len() / 2);
        let (high_label, low_label) = (self.emit_search(high), self.emit_search(low));
        self.emit_branch(BPF_JGE, high[0].0, high_label, low_label)
    }

    fn emit_rule(&mut self, rule: &'a FilterRule) -> Label {
        if let Some((_, label)) = self.emitted_rules.iter().find(|(other, _)| *other == rule) {
            return *label;
        }
        let label = match rule {
            FilterRule::Allow => self.emit(BPF_RET, libc::SECCOMP_RET_ALLOW),
            FilterRule::Fail(errno) => self.emit(BPF_RET, libc::SECCOMP_RET_ERRNO | *errno as u32),
            FilterRule::Notify => self.emit(BPF_RET, libc::SECCOMP_RET_USER_NOTIF),
            FilterRule::Kill => self.emit(BPF_RET, libc::SECCOMP_RET_KILL_PROCESS),
            FilterRule::Trace => self.emit(BPF_RET, libc::SECCOMP_RET_TRACE),
            FilterRule::If(test, passed, failed) => {
                let (passed, failed) = (self.emit_rule(passed), self.emit_rule(failed));
                self.emit_test(test, passed, failed)
            }
        };
        self.emitted_rules.push((rule, label));
        label
    }

    /// Emits code that continues at `passed` if `test` passes, and at `failed` otherwise.
    fn emit_test(&mut self, test: &ArgumentTest, passed: Label, failed: Label) -> Label {
        let get_offset =
            |argument: u32| offset_of!(libc::seccomp_data, args) + 8 * argument as usize;
        let (argument, high_word) = match *test {
            ArgumentTest::AnyBit(argument, bits) => {
                self.emit_branch(BPF_JSET, bits, passed, failed);
                (argument, None)
            }
            ArgumentTest::OneOf(argument, ref values) => {
                let mut next = self.emit_jump(failed);
                for &value in values {
                    next = self.emit_branch(BPF_JEQ, value, passed, next);
                }
                (argument, None)
            }
            ArgumentTest::Equals(argument, value) => {
                self.emit_branch(BPF_JEQ, value as u32, passed, failed);
                (argument, Some((value >> 32) as u32))
            }
            ArgumentTest::Below(argument, bound) => {
                self.emit_branch(BPF_JGE, bound, failed, passed);
                (argument, Some(0))
            }
        };
        let low_word_test = self.emit_load(get_offset(argument));
        let Some(high_word) = high_word else {
            return low_word_test;
        };
        self.emit_branch(BPF_JEQ, high_word, low_word_test, failed);
        self.emit_load(get_offset(argument) + 4)
    }

    /// Emits a jump to `passed` if the accumulator meets `condition` for `k`, and else to `failed`.
    fn emit_branch(&mut self, condition: u32, k: u32, passed: Label, failed: Label) -> Label {
        // A conditional jump skips at most 255 instructions, including the long jump for `failed`.
        let targets =
            [passed, failed].map(|label| match self.get_distance(label) < u8::MAX.into() {
                true => label,
                false => self.emit_jump(label),
            });
        let [jt, jf] = targets.map(|label| self.get_distance(label) as u8);
        let label = self.emit(BPF_JMP | condition, k);
        (self.reversed_code[label].jt, self.reversed_code[label].jf) = (jt, jf);
        label
    }

    fn emit_jump(&mut self, target: Label) -> Label {
        self.emit(BPF_JMP | BPF_JA, self.get_distance(target))
    }

    /// Emits a load of the word at `offset`, which continues at the instruction emitted before it.
    fn emit_load(&mut self, offset: usize) -> Label {
        self.emit(BPF_LD | BPF_W | BPF_ABS, offset as u32)
    }

    /// Returns how many instructions a jump that is emitted next must skip to reach `target`.
    fn get_distance(&self, target: Label) -> u32 {
        (self.reversed_code.len() - 1 - target) as u32
    }

    fn emit(&mut self, code: u32, k: u32) -> Label {
        let code = code as u16;
        self.reversed_code.push(sock_filter {
            code,
            jt: 0,
            jf: 0,
            k,
        });
        self.reversed_code.len() - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ArgumentTest::*;
    use FilterRule::*;

    const ARCHITECTURE: u32 = 7;

    /// Interprets `code` for a call whose arguments all equal `argument`, and returns its action.
    fn run_filter(code: &[sock_filter], architecture: u32, number: u32, argument: u64) -> u32 {
        let mut data = vec![number, architecture, 0, 0];
        data.extend([argument as u32, (argument >> 32) as u32].repeat(6));
        let (mut index, mut accumulator) = (0, 0);
        loop {
            let sock_filter { code, jt, jf, k } = code[index];
            let select = |passed| usize::from(if passed { jt } else { jf });
            index += 1 + match u32::from(code) {
                BPF_RET => return k,
                code if code == BPF_JMP | BPF_JA => k as usize,
                code if code == BPF_JMP | BPF_JEQ => select(accumulator == k),
                code if code == BPF_JMP | BPF_JGE => select(accumulator >= k),
                code if code == BPF_JMP | BPF_JSET => select(accumulator & k != 0),
                _ => {
                    accumulator = data[k as usize / 4];
                    0
                }
            };
        }
    }

    fn evaluate_rule(rule: &FilterRule, argument: u64) -> u32 {
        match rule {
            Allow => libc::SECCOMP_RET_ALLOW,
            Fail(errno) => libc::SECCOMP_RET_ERRNO | *errno as u32,
            Notify => libc::SECCOMP_RET_USER_NOTIF,
            Trace => libc::SECCOMP_RET_TRACE,
            Kill => libc::SECCOMP_RET_KILL_PROCESS,
            If(test, passed, failed) => {
                let has_passed = match test {
                    OneOf(_, values) => values.contains(&(argument as u32)),
                    AnyBit(_, bits) => argument as u32 & bits != 0,
                    Equals(_, value) => argument == *value,
                    Below(_, bound) => argument < u64::from(*bound),
                };
                evaluate_rule(if has_passed { passed } else { failed }, argument)
            }
        }
    }

    #[test]
    fn compiled_filter_agrees_with_its_rules_at_every_jump_distance() {
        let create_rule = |number: c_long| match number % 6 {
            0 => Allow,
            1 => OneOf(1, vec![2, 5]).then(Fail(number as i32), Notify),
            2 => AnyBit(0, 4).then(Trace, OneOf(2, Vec::new()).then(Kill, Fail(number as i32))),
            3 => Equals(5, 1 << 32 | 5).then(Allow, Fail(number as i32)),
            4 => Below(3, 5).then(Fail(number as i32), Allow),
            _ => Notify,
        };
        for rule_count in 0..200 {
            let rules = (0..rule_count)
                .map(|number| (number, create_rule(number)))
                .collect();
            let code = compile(ARCHITECTURE, &rules, &Fail(0));
            assert_eq!(run_filter(&code, 8, 0, 0), evaluate_rule(&Kill, 0));
            for number in (0..rule_count + 2).chain([1 << 30]) {
                for argument in [0, 2, 4, 5, 1 << 32, 1 << 32 | 5] {
                    assert_eq!(
                        run_filter(&code, ARCHITECTURE, number as u32, argument),
                        evaluate_rule(rules.get(&number).unwrap_or(&Fail(0)), argument),
                        "call {number} of {rule_count}, argument {argument:#x}"
                    );
                }
            }
        }
    }
}
