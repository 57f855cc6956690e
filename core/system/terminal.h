#pragma once

namespace sward {

/// Call at start-up. Standard output and error then take UTF-8 bytes unchanged, and a write past a limit on file sizes
/// fails instead of killing the process.
void prepareStandardStreams();

/// Closes the console window that Windows opens for a program that is started from the desktop.
void closeOwnConsole();

/// Whether standard error is a terminal that understands ANSI escape sequences.
bool isErrorStreamTerminal();

/// Makes the next Ctrl+C, or other request to terminate, set `wasInterrupted` instead. A second one ends the process.
void catchInterrupt();
bool wasInterrupted();
/// Ends the process as the interrupt would have.
void exitAsInterrupted();

} // namespace sward
