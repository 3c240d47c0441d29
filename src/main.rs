fn main() -> std::process::ExitCode {
    dragon_dice_bot::cli::main()
}
