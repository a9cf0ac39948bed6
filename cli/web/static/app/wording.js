// The library's advice names options of the command line. Here it names the page's controls.

const ADVICE = [
  [/name the right one, as in --encoding.*/, "choose the right one under “How to read it”"],
  [/name another with --encoding/, "choose another under “How to read it”"],
  [/name it with --from FORMAT.*/, "choose its format or encoding under “How to read it”"],
  [/Give a room's own book with --rules/, "Choose another rule book"],
  [/void it with --record-only/, "withdraw that record"],
  [/withdraw it with `void --record-only`/, "withdraw that record"],
  [/; `floorcall owed` lists the debts/, ". Somebody else may have just settled it"],
  [/choose a debt with its amount, --currency or --where/, "several debts are alike"],
  [/Pay part of a debt with `floorcall ruling --pay`/, "Reload the page to see what is owed now"],
  [/store that with `floorcall rebuild --rules FILE`/, "whoever runs the service can add it"],
];

export function reworded(words) {
  return ADVICE.reduce((said, [option, control]) => said.replace(option, control), words);
}
