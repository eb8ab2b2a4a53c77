// All of the debugger is in `riposte debug`. This only tells VS Code how to start it.
"use strict";
const { spawnSync } = require("node:child_process");
const vscode = require("vscode");

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("riposte", {
      createDebugAdapterDescriptor(session) {
        const settings = vscode.workspace.getConfiguration("riposte", session.workspaceFolder);
        const program = settings.get("program");
        // VS Code would say nothing of a program that is not there.
        if (spawnSync(program, ["--version"]).error) {
          throw new Error(`Cannot run "${program}". Put riposte on your PATH, or give its path ` +
            "in the setting riposte.program.");
        }
        return new vscode.DebugAdapterExecutable(program, ["debug"]);
      },
    }),
    // F5 with no launch settings plays the open folder.
    vscode.debug.registerDebugConfigurationProvider("riposte", {
      resolveDebugConfiguration: (_folder, given) => ({
        name: "Play",
        type: "riposte",
        request: "launch",
        game: "${workspaceFolder}",
        ...given,
      }),
    }),
  );
};
