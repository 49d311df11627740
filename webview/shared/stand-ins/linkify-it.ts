/** markdown-it builds its finder of bare addresses even with that option off, as it is here. */
export default class Unused {}
