// The only file that knows the toolkit, so that replacing it changes nothing else.
import * as toolkit from '@vscode/webview-ui-toolkit';
import { h, type ComponentChildren, type Ref } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Icon, type IconName } from './icon';

const COMPONENTS = {
  'vscode-button': toolkit.vsCodeButton,
  'vscode-checkbox': toolkit.vsCodeCheckbox,
  'vscode-dropdown': toolkit.vsCodeDropdown,
  'vscode-option': toolkit.vsCodeOption,
  'vscode-progress-ring': toolkit.vsCodeProgressRing,
  'vscode-radio': toolkit.vsCodeRadio,
  'vscode-radio-group': toolkit.vsCodeRadioGroup,
  'vscode-text-area': toolkit.vsCodeTextArea,
  'vscode-text-field': toolkit.vsCodeTextField,
};

type Tag = keyof typeof COMPONENTS;
type Control = HTMLElement & { value: string; checked: boolean };

interface ButtonProps {
  onClick: () => void;
  children?: ComponentChildren;
  appearance?: 'primary' | 'secondary';
  icon?: IconName;
  disabled?: boolean;
  elementRef?: Ref<HTMLElement>;
}

export function Button(props: ButtonProps) {
  const { onClick, children, appearance = 'secondary', icon, disabled = false } = props;
  return element(
    'vscode-button',
    { appearance, disabled, ref: props.elementRef, onClick: () => disabled || onClick() },
    icon && <Icon slot="start" name={icon} />,
    children,
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
}

export function IconButton({ icon, label, onClick, disabled = false }: IconButtonProps) {
  // The toolkit's icon button keeps its first label, so this one is plain.
  return (
    <button
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={disabled}
      onClick={() => disabled || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}

interface TextProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  placeholder?: string;
  /** Enter in a field, and Ctrl+Enter or Cmd+Enter in an area. */
  onSubmit?: () => void;
  onBlur?: () => void;
  /** `code` uses the editor's font. `unlabelled` keeps the label for screen readers alone. */
  class?: string;
  elementRef?: Ref<HTMLElement>;
}

export function TextField(props: TextProps) {
  return textControl('vscode-text-field', props, {}, () => true);
}

export function TextArea(props: TextProps & { rows?: number }) {
  const rows = Math.min(Math.max(props.rows ?? 3, props.value.split('\n').length), 20);
  const submits = (event: KeyboardEvent) => event.ctrlKey || event.metaKey;
  return textControl('vscode-text-area', props, { rows, resize: 'vertical' }, submits);
}

interface CheckboxProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ComponentChildren;
}

export function Checkbox({ checked, onChange, children }: CheckboxProps) {
  // The toolkit also fires when the page sets the value.
  const changed = (event: Event) => controlOf(event).checked !== checked && onChange(!checked);
  return element('vscode-checkbox', { checked, onChange: changed }, children);
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value | undefined;
  options: readonly { value: Value; label: string; detail?: string }[];
  onChange: (value: Value) => void;
}

export function RadioGroup<Value extends string>(props: ChoiceProps<Value>) {
  const { label, value, options } = props;
  const orientation = options.some(({ detail }) => detail) ? 'vertical' : 'horizontal';
  return element(
    'vscode-radio-group',
    { value, orientation, 'aria-label': label, onChange: choiceListener(props) },
    <label slot="label">{label}</label>,
    options.map((option) =>
      element(
        'vscode-radio',
        { key: option.value, value: option.value, checked: option.value === value },
        option.label,
        option.detail && <span class="muted"> — {option.detail}</span>,
      ),
    ),
  );
}

export function Dropdown<Value extends string>(props: ChoiceProps<Value>) {
  const { label, value, options } = props;
  const ref = useRef<Control>(null);
  // Options are slow to make, so until the control is used it has only the one that it shows.
  const [isUsed, setUsed] = useState(false);
  const chosen = options.find((option) => option.value === value);
  const listed = isUsed || !chosen ? options : [chosen];
  // When its options change, the toolkit keeps the position of its choice and not the value.
  useLayoutEffect(
    () => queueMicrotask(() => chosen && ref.current && (ref.current.value = chosen.value)),
    [listed.map((option) => option.value).join()],
  );
  const use = () => setUsed(true);
  return (
    <div class="field" onFocusIn={use} onPointerDown={use}>
      <span aria-hidden="true">{label}</span>
      {element(
        'vscode-dropdown',
        { ref, value, 'aria-label': label, onChange: choiceListener(props) },
        listed.map((option) =>
          element(
            'vscode-option',
            { key: option.value, value: option.value, selected: option.value === value },
            option.label,
          ),
        ),
      )}
    </div>
  );
}

export function Spinner({ label }: { label: string }) {
  return element('vscode-progress-ring', { 'aria-label': label });
}

function textControl(
  tag: Tag,
  props: TextProps,
  extra: object,
  submits: (event: KeyboardEvent) => boolean,
) {
  const { label, value, placeholder, onSubmit, onBlur } = props;
  const onKeyDown = (event: KeyboardEvent) => {
    if (!onSubmit || event.key !== 'Enter' || event.isComposing || !submits(event)) return;
    event.preventDefault();
    event.stopPropagation();
    onSubmit();
  };
  const onInput = (event: Event) => props.onInput(controlOf(event).value);
  const own = { class: props.class, ref: props.elementRef };
  return element(tag, { ...extra, ...own, value, placeholder, onInput, onKeyDown, onBlur }, label);
}

function choiceListener<Value extends string>({ value, options, onChange }: ChoiceProps<Value>) {
  return (event: Event) => {
    const picked = options.find((option) => option.value === controlOf(event).value);
    if (picked && picked.value !== value) onChange(picked.value);
  };
}

function controlOf(event: Event): Control {
  return event.currentTarget as Control;
}

/** A page pays for defining only the controls that it shows. */
function element(tag: Tag, props: object, ...children: ComponentChildren[]) {
  if (!customElements.get(tag)) toolkit.provideVSCodeDesignSystem().register(COMPONENTS[tag]());
  return h(tag, props, ...children);
}
