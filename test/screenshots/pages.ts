const press = (frame, name) => frame.getByRole('button', { name }).first().click();

/** Runs a command, makes its choices, and returns the page that it opens. */
export async function open(editor, command: string, ...choices: string[]) {
  await editor.runCommand(`Etude: ${command}`);
  for (const choice of choices) await editor.pick(choice);
  return editor.webview();
}

export async function failExercise(editor) {
  const page = await open(editor, 'Open Exercise', 'Make a contact import report the truth');
  await editor.page.locator('.monaco-editor[data-uri$="import-contacts.mjs"]').waitFor();
  await press(page, /Check$/);
  await page.getByText('0 of 3 criteria met').waitFor();
}

/** Every page, in the states that differ most. Each calls `inspect` with a page and a name. */
export const pages = {
  async profile(editor, inspect) {
    await inspect(await open(editor, 'Set Up Profile'), 'profile');
  },

  async setup(editor, inspect) {
    const page = await open(editor, 'Set Up Knowledge Map');
    await page.getByText('Recommended').waitFor();
    await inspect(page, 'setup-ways');
    await press(page, /^Automatic/);
    await page.getByRole('slider').first().waitFor();
    await inspect(page, 'setup-topics');
    await press(page, 'Confirm Topics');
    await page.getByText('Confirm your groups').waitFor();
    await inspect(page, 'setup-groups');
  },

  async lesson(editor, inspect) {
    const page = await open(editor, 'Open Lesson');
    await inspect(page, 'lesson');
    await press(page, 'Edit plan');
    await page.getByRole('textbox', { name: 'Milestone 1', exact: true }).waitFor();
    await inspect(page, 'plan');
  },

  async exercise(editor, inspect) {
    await failExercise(editor);
    await editor.page.locator('.tab', { hasText: 'import-contacts' }).click({ button: 'middle' });
    await editor.page.locator('.editor-group-container').nth(1).waitFor({ state: 'detached' });
    await inspect(await editor.webview(), 'exercise');
  },

  async assessment(editor, inspect) {
    const page = await open(editor, 'Take Exam', 'Arrays, loops and defaults');
    await press(page, 'Begin');
    const total = Number(/\d+$/.exec(await page.getByText('Question 1 of').innerText()));
    await inspect(page, 'exam');
    for (let number = 1; number <= total; number++) {
      await page.getByText(`Question ${number} of ${total}`).waitFor();
      await press(page, "I don't know");
    }
    await page.getByText('Your result').waitFor();
    await inspect(page, 'exam-result');
  },

  async review(editor, inspect) {
    const page = await open(editor, 'Review');
    await press(page, "I don't know");
    await page.locator('.feedback').waitFor();
    await inspect(page, 'review');
    await press(page, 'Next');
    await page.locator('.feedback').waitFor({ state: 'detached' });
  },

  async card(editor, inspect) {
    const page = await open(editor, 'Open Card', 'forEach does not wait');
    await press(page, "I don't know");
    await page.getByText('Senior tip').waitFor();
    await inspect(page, 'card');
  },

  async debrief(editor, inspect) {
    const page = await open(editor, 'End Session');
    await page.getByRole('region', { name: 'Summary' }).waitFor();
    await inspect(page, 'debrief');
  },

  async insights(editor, inspect) {
    const page = await open(editor, 'Show Insights');
    await page.locator('.stick').first().waitFor();
    await inspect(page, 'insights');
  },

  async history(editor, inspect) {
    const page = await open(editor, 'Show History');
    await page.locator('tbody').waitFor();
    await inspect(page, 'history');
    await press(page, /^Sessions$/);
    await page.getByRole('button', { name: 'Export CSV' }).waitFor();
    await inspect(page, 'sessions');
    await press(page, /^Reports$/);
    await page.getByRole('button', { name: 'Write Report' }).waitFor();
    await inspect(page, 'reports');
  },

  async promotion(editor, inspect) {
    await inspect(await open(editor, 'Promote Capture', 'EADDRINUSE'), 'promotion');
  },

  async skill(editor, inspect) {
    await editor.runCommand('Etude: Resolve Capture');
    await editor.pick('Connection refused');
    await editor.input('Start the database first.');
    await inspect(await open(editor, 'Extract Skill', 'Connection refused'), 'skill');
  },

  async digest(editor, inspect) {
    await editor.runCommand('Etude: Log Learning');
    await editor.input('Run migrations before the server starts #sql');
    await editor.notification('Logged').waitFor();
    await editor.runCommand('Notifications: Clear All Notifications');
    await inspect(await open(editor, 'Daily Digest'), 'digest');
  },

  async agents(editor, inspect) {
    const page = await open(editor, 'Connect an Agent');
    await page.getByText('What is written').last().click();
    await inspect(page, 'agents');
  },

  async tutor(editor, inspect) {
    await editor.runCommand('Etude: Set Up Tutor');
    await editor.pick('Ask My Agent');
    await inspect(await open(editor, 'Show What the Tutor Is Sent', 'Ideas for lessons'), 'tutor');
    await editor.runCommand('View: Close All Editors');
    await editor.runCommand('Notifications: Clear All Notifications');
    const review = await open(editor, 'Review');
    await review.getByRole('button', { name: 'Ask the Tutor for a Hint' }).waitFor();
    await inspect(review, 'review-tutored');
    await press(review, 'Show what the tutor is sent');
    await (await editor.webview('What the Tutor')).getByText('Nothing has been sent').waitFor();
  },
};
